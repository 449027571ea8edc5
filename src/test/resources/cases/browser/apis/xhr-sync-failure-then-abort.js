// loopscope: fetch /down fail
const request = new XMLHttpRequest();
request.open('GET', '/down', false);
request.onabort = request.onloadend = (event) => console.log(event.type);
try { request.send(); } catch (error) { console.log(error.name, request.readyState); }
request.abort();
console.log(request.readyState);
