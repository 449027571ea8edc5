async function main() {
  for (const url of ['data/user.json', 'data/rows.csv?fresh=1', 'data/bytes.bin', 'data/missing.json']) {
    const response = await fetch(url);
    console.log(response.status, response.ok, response.headers.get('content-type'));
  }
  console.log((await (await fetch('/data/user.json')).json()).name);
  console.log(new Uint8Array(await (await fetch('data/bytes.bin')).arrayBuffer()).join());
  const request = new XMLHttpRequest();
  request.open('GET', 'data/bytes.bin');
  request.responseType = 'arraybuffer';
  request.onload = () => console.log(request.status, new Uint8Array(request.response).join());
  request.send();
}

main();
