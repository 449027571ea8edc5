function nest(depth) {
  if (depth < 7) {
    setTimeout(nest, 0, depth + 1);
    return;
  }
  setTimeout(function three() {
    console.log('asked for 3 ms');
  }, 3);
  setTimeout(function zero() {
    console.log('asked for 0 ms');
  }, 0);
}

nest(1);

/* lesson
title: The 4 ms clamp
goal: Deep in a chain of timers, does 0 ms still beat 3 ms? Try `depth < 2` as well.
takeaway: From the seventh nested timer on, Chrome waits at least 4 ms. Both got 4 ms, so the older one won.
title.ko: 4ms 제한
goal.ko: 타이머가 깊이 이어진 뒤에도 0ms가 3ms보다 빠를까요? `depth < 2`로도 바꿔 보세요.
takeaway.ko: Chrome은 일곱 번째로 중첩된 타이머부터 최소 4ms를 기다립니다. 둘 다 4ms가 되어 먼저 건 쪽이 이겼습니다.
*/
