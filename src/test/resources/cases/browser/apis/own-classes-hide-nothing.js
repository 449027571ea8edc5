function Response() {}
function MessagePort() {}
function Storage() {}
function URL() {}
class Headers {}
localStorage.setItem('a', location.href);
const channel = new MessageChannel();
channel.port1.onmessage = async ({ data }) => console.log(data, await (await fetch('data:,text')).text());
channel.port2.postMessage(localStorage.a);
