const { port1, port2 } = new MessageChannel();
port2.onmessage = (event) => console.log('old port', event.data);
port1.postMessage(1);
port1.postMessage(2);
const moved = structuredClone(port2, { transfer: [port2] });
moved.onmessage = (event) => console.log('new port', event.data);
port1.postMessage(3);
