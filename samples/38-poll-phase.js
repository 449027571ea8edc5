const fs = require('node:fs');

fs.stat(__filename, function found() {
  console.log('the disk has answered');
});

setTimeout(function alarm() {
  console.log('alarm');
}, 500);

console.log('asked the disk');

/* lesson
title: The poll phase
goal: With nothing to run, where does Node wait? See how long poll plans to sleep, and why.
takeaway: The loop sleeps in poll until I/O finishes or the next timer is due. I/O callbacks run right there.
title.ko: 폴 단계
goal.ko: 실행할 것이 없을 때 Node는 어디서 기다릴까요? 폴이 얼마나, 왜 기다리는지 보세요.
takeaway.ko: 루프는 I/O가 끝나거나 다음 타이머 시간이 될 때까지 폴에서 잠듭니다. I/O 콜백도 바로 거기서 실행됩니다.
*/
