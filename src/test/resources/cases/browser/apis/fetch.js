// loopscope: fetch /user 200 {"name": "Ada"}
// loopscope: fetch /broken 500 <h1>Oops</h1>
// loopscope: fetch /empty 200
// loopscope: fetch /slow 200 after 900ms late
// loopscope: fetch /down fail
const report = (e) => console.log(e.name, e.message);
(async () => {
  const response = await fetch('/user');
  console.log(response.ok, response.status, response.statusText, response.url, response.type, response.bodyUsed);
  const copy = response.clone();
  console.log((await response.json()).name, response.bodyUsed, await copy.text());
  await response.text().catch(report);
  try { response.headers.set('a', 'b'); } catch (e) { report(e); }
  await (await fetch('/broken')).json().catch(report);
  await (await fetch('/empty')).json().catch(report);
  await fetch('/down').catch(report);
  await fetch('/user', { body: 'x' }).catch(report);
  await fetch('http://').catch(report);
  await fetch('/slow', { signal: AbortSignal.timeout(20) }).catch(report);
  const controller = new AbortController();
  const aborted = await fetch('/user', { signal: controller.signal });
  controller.abort();
  await aborted.json().catch(report);
  console.log(await (await fetch('data:text/plain;base64,aGk=')).text());
})();
