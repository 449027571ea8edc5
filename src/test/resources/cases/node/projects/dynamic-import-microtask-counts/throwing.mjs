throw new Error('failed');
