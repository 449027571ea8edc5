const writer = new WritableStream({
  async write(chunk) {
    await new Promise((wake) =>
      setTimeout(wake, 100));
    console.log('saved', chunk);
  },
}, { highWaterMark: 2 }).getWriter();
async function produce() {
  for (const chunk of ['a', 'b', 'c', 'd']) {
    await writer.ready;
    console.log('produced', chunk);
    writer.write(chunk);
  }
}
produce();

/* lesson
title: Streams and backpressure
goal: Saving a chunk takes 100 ms, and the stream holds two. When is `c` produced?
takeaway: While the queue is full, `writer.ready` stays pending. This backpressure slows the producer without blocking the loop.
title.ko: 스트림과 배압
goal.ko: 청크 하나를 저장하는 데 100ms가 걸리고, 스트림은 두 개까지 담습니다. `c`는 언제 만들어질까요?
takeaway.ko: 큐가 가득 찬 동안 `writer.ready`는 대기 상태입니다. 이 배압이 루프를 막지 않고 생산자를 소비자의 속도에 맞춥니다.
*/
