const fs = require('node:fs');

fs.stat(__filename, function found() {
  setTimeout(function timer() {
    console.log('timer');
  }, 0);
  setImmediate(function immediate() {
    console.log('immediate');
  });
});

/* lesson
title: The check phase
goal: An I/O callback sets a timer, then an immediate. Read the ring: which phase comes next?
takeaway: Check comes right after poll, so inside an I/O callback `setImmediate` always beats a timer.
title.ko: 체크 단계
goal.ko: I/O 콜백이 타이머와 immediate를 차례로 겁니다. 고리를 보세요. 다음 단계는 무엇일까요?
takeaway.ko: 체크는 폴 바로 다음입니다. 그래서 I/O 콜백 안에서는 `setImmediate`가 언제나 타이머보다 먼저입니다.
*/
