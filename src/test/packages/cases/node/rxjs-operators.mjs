import { interval, timer, Subject, forkJoin, lastValueFrom, of, throwError, defer } from 'rxjs';
import { take, map, switchMap, debounceTime, toArray, delay, retry, catchError, concatMap } from 'rxjs/operators';

console.log(await lastValueFrom(interval(20).pipe(take(3), map((n) => n * 2), toArray())));
const keys = new Subject();
keys.pipe(debounceTime(60), switchMap((query) => timer(20).pipe(map(() => `results for ${query}`)))).subscribe(console.log);
['r', 'rx', 'rxjs'].forEach((query, index) => setTimeout(() => keys.next(query), index * 10));
console.log(await lastValueFrom(forkJoin({ a: of(1).pipe(delay(200)), b: Promise.resolve(2) })));
let attemptCount = 0;
defer(() => (console.log('attempt', ++attemptCount), throwError(() => new Error('boom'))))
  .pipe(retry({ count: 2, delay: 10 }), catchError((error) => of(error.message)), concatMap(async (text) => text.toUpperCase()))
  .subscribe({ next: console.log, complete: () => console.log('complete') });
