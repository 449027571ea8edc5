const http = require('node:http');

http.createServer(function handle(req, res) {
  console.log('start', req.url);
  if (req.url === '/slow') {
    const end = Date.now() + 500;
    while (Date.now() < end) {}
  }
  res.end('done');
  console.log('end', req.url);
}).listen(3000);

// loopscope: request GET /slow at 100ms
// loopscope: request GET /fast at 200ms

/* lesson
title: A blocked server
goal: `/fast` has no work to do, and arrives while `/slow` is running. How long does its client wait?
takeaway: One thread serves every client. While a handler holds the stack, all other requests wait for the poll phase.
title.ko: 막힌 서버
goal.ko: `/fast`는 할 일이 없고 `/slow`가 실행되는 중에 도착합니다. 그 클라이언트는 얼마나 기다릴까요?
takeaway.ko: 스레드 하나가 모든 클라이언트를 맡습니다. 핸들러가 스택을 붙잡는 동안 다른 요청은 모두 폴 단계를 기다립니다.
*/
