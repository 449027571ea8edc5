function connect() {
  return new Promise((resolve, reject) => {
    setTimeout(() => {
      reject(new Error('refused')); // BUG
    }, 30);
  });
}

const connection = connect();
connection.then(() => console.log('connected'));
connection.catch((error) => console.log('failed:', error.message));
