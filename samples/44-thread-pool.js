const { pbkdf2 } = require('node:crypto');

function hash(n, done) {
  pbkdf2('pw', 'salt', n, 32, 'sha512', done);
}

hash(1e5, function a() { console.log('a'); });
hash(3e5, function b() { console.log('b'); });
hash(7e5, function c() { console.log('c'); });
hash(2e6, function d() { console.log('d'); });
hash(1, function tiny() {
  console.log('tiny');
});

/* lesson
title: Four threads, five jobs
goal: The last job needs almost no time. Does it finish first?
takeaway: The pool has four threads, shared by files, crypto and zlib. A fifth job waits, however small it is.
title.ko: 스레드 넷, 작업 다섯
goal.ko: 마지막 작업은 시간이 거의 들지 않습니다. 가장 먼저 끝날까요?
takeaway.ko: 풀의 스레드는 넷이고 파일, crypto, zlib이 함께 씁니다. 다섯 번째 작업은 아무리 작아도 기다립니다.
*/
