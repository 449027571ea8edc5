function connect() {
  return new Promise((resolve, reject) => {
    setTimeout(() => {
      reject(new Error('refused'));
    }, 30);
  });
}

const connection = connect();
connection.then(() => console.log('connected'))
  .catch((error) => console.log('failed:', error.message));
