const source = `onmessage = (event) => {
  let sum = 0;
  for (let i = 0; i < event.data; i++) sum += i % 3;
  postMessage(sum);
};`;
const worker = new Worker(URL.createObjectURL(new Blob([source])));
worker.onmessage = (event) => console.log(event.data);
worker.postMessage(3e6);
