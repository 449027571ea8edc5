let frames = 0;

function draw() {
  frames += 1;
  console.log('frame', frames);
  if (frames < 3) requestAnimationFrame(draw);
}

requestAnimationFrame(draw);
console.log('asked for a frame');

/* lesson
title: Animation frames
goal: `draw` keeps asking for itself too. Watch the clock: why does this not starve the page?
takeaway: Frames come about every 16.7 ms. A callback requested during one frame waits for the next.
title.ko: 애니메이션 프레임
goal.ko: `draw`도 자신을 계속 예약합니다. 시계를 보세요. 왜 이번에는 페이지가 멈추지 않을까요?
takeaway.ko: 프레임은 약 16.7ms마다 옵니다. 프레임 도중에 예약한 콜백은 다음 프레임을 기다립니다.
*/
