const crypto = require('node:crypto');
const job = ['pw', 'salt', 5e5, 32, 'sha512'];

setTimeout(function timer() {
  console.log('timer');
  crypto.pbkdf2(...job, function hashed() {
    console.log('async hash done');
  });
  setTimeout(function free() {
    console.log('the loop is free');
  }, 10);
}, 10);

crypto.pbkdf2Sync(...job);
console.log('sync hash done');

/* lesson
chapter: Node's threads
title: Sync calls block
goal: The same slow hash is made twice. Which one holds up a 10 ms timer?
takeaway: A `Sync` call works on the stack, and everything waits. The callback form works in the thread pool.
chapter.ko: Node의 스레드
title.ko: Sync 호출은 막는다
goal.ko: 똑같이 느린 해시를 두 번 계산합니다. 10ms 타이머를 붙잡는 것은 어느 쪽일까요?
takeaway.ko: `Sync` 호출은 스택에서 일하므로 모두가 기다립니다. 콜백 방식은 스레드 풀에서 일합니다.
*/
