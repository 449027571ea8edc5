// loopscope: file spin.js "postMessage(1); postMessage(2); for (let i = 0; Date.now(); i++);"
const worker = new Worker('spin.js');
worker.onmessage = ({ data }) => {
  console.log(data);
  worker.terminate();
  new Worker(URL.createObjectURL(new Blob(['let let']))).onerror = (e) => {
    console.log(e.message.startsWith('Uncaught SyntaxError'));
    e.preventDefault();
    new Worker('nowhere.js').onerror = (e) => console.log(e.type, e.message);
  };
};
