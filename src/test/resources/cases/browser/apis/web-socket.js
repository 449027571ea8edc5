const socket = new WebSocket('ws://localhost:8765/echo');
console.log(socket.readyState, socket.url);
try { socket.send('early'); } catch (e) { console.log(e.message); }
try { socket.close(1); } catch (e) { console.log(e.message); }
socket.onopen = () => {
  console.log('open', socket.readyState === WebSocket.OPEN);
  socket.send('one');
  socket.send(new Uint8Array(3));
};
socket.onmessage = ({ data, origin }) => {
  console.log(data instanceof Blob ? data.size : data, origin);
  if (data instanceof Blob) { socket.close(4000, 'bye'); console.log(socket.readyState); }
};
socket.onclose = (e) => {
  console.log('close', e.code, e.reason, e.wasClean, socket.readyState);
  const hasty = new WebSocket('ws://localhost:8765/echo');
  hasty.onerror = () => console.log('error', hasty.readyState);
  hasty.onclose = (e) => console.log('close', e.code, e.wasClean);
  hasty.close();
};
