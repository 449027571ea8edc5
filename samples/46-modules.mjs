console.log('main starts');
import { name } from './config.mjs';
console.log('main has', name);

import('./lazy.mjs').then(function loaded() {
  console.log('lazy is ready');
});
console.log('main ends');
// loopscope: host node
// loopscope: file config.mjs "console.log('config runs');\n\nexport const name = 'demo';\n"
// loopscope: file lazy.mjs "import { name } from './config.mjs';\n\nconsole.log('lazy has', name);\n"

/* lesson
chapter: Real programs
title: Modules
goal: Two files import `config.mjs`, and the first line stands above the `import`. What is printed first, and how often?
takeaway: A static `import` runs before the file that asks for it, and only once. `import()` loads later, with a promise.
chapter.ko: 실제 프로그램
title.ko: 모듈
goal.ko: 두 파일이 `config.mjs`를 가져오고, 첫 줄은 `import`보다 위에 있습니다. 무엇이 먼저, 몇 번 출력될까요?
takeaway.ko: 정적 `import`는 가져오는 파일보다 먼저, 한 번만 실행됩니다. `import()`는 나중에 불러오고 프로미스를 돌려줍니다.
*/
