const net = require('node:net');

const drop = (peer) => peer.destroy();
const server = net.createServer(drop);
const { port } = server.listen(0).address();
const socket = net.connect(port, '127.0.0.1');

socket.end(function finished() {
  console.log('finish');
  socket.destroy();
});
socket.on('close', function closed() {
  console.log('close');
  server.close();
});

/* lesson
title: Pending and close
goal: A socket connects and hangs up. In which phases do `finished` and `closed` run?
takeaway: A result that libuv knows at once is put off to the pending phase. Close callbacks run last in a turn.
title.ko: 보류 단계와 닫기 단계
goal.ko: 소켓이 연결한 뒤 바로 끊습니다. `finished`와 `closed`는 각각 어느 단계에서 실행될까요?
takeaway.ko: libuv가 곧바로 알게 된 결과는 보류 단계로 미뤄집니다. 닫기 콜백은 한 바퀴의 끝에 실행됩니다.
*/
