console.log(require('./cycle-a').name);
