import { debounce } from 'lodash';
import { from, timer, concatMap, map } from 'rxjs';
import pLimit from 'p-limit';
import { mapSeries } from 'async';
const finish = debounce(() => console.log('debounced', typeof process), 100);
from([1, 2]).pipe(concatMap((value) => timer(10).pipe(map(() => value)))).subscribe((value) => { console.log(value); finish(); });
pLimit(1)(() => console.log('limited'));
console.log(String(await mapSeries([1, 2], async (value) => value * 2)));
