for (const [text, base] of [
  ['http://faß.example'], ['http://Bücher.example'], ['http://0x'], ['http://0x.0x.1'], ['http://09'], ['http://1..2'], ['http://-1.2'], ['http://[1:2:3]'], ['http://[0:0:0:0:0:0:0:1]'],
  ['http://[1:0:0:2:0:0:0:3]'], ['http://[::FFFF:1.2.3.4]'], ['http://[1::2::3]'], ['http://[1:2:3:4:5:6:7::]'], ['http://[::]'], ['http://[::1.2.3]'],
  ['file:///C:/../a'], ['file:///C|/a'], ['file://C:/a'], ['/b', 'file:///C:/a'], ['../../b', 'file:///C:/a/c'], ['D:/b', 'file:///C:/a'],
  ['custom:/.//a'], ['custom:/a/..//b'], ['http://a/b^c|d'], ['http://a/?b^c#d^e'], ['http://u^v@a/'], ['custom://:80'], ['custom://u@'], ['file://h:80/a'],
]) {
  const url = URL.parse(text, base);
  console.log(text, url?.href, url?.pathname);
}
