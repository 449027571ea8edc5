import _ from 'lodash';
import { animationFrameScheduler, asapScheduler, debounceTime, fromEvent, map, observeOn, of, switchMap } from 'rxjs';
import { ajax } from 'rxjs/ajax';

// loopscope: fetch /search?q=abc 200 after 30ms {"count":3}
const field = document.body.appendChild(document.createElement('input'));
fromEvent(field, 'input')
  .pipe(map((event) => event.target.value), debounceTime(300), switchMap((query) => ajax.getJSON(`/search?q=${query}`)))
  .subscribe((result) => console.log('results', result.count));
field.addEventListener('input', _.debounce(() => console.log('debounced', field.value), 200));
field.addEventListener('input', _.throttle(() => console.log('throttled', field.value), 700));
for (const [index, letter] of [...'abc'].entries()) {
  setTimeout(() => {
    field.value += letter;
    field.dispatchEvent(new Event('input'));
  }, 100 + index * 30);
}
of('frame').pipe(observeOn(animationFrameScheduler)).subscribe(console.log);
of('asap').pipe(observeOn(asapScheduler)).subscribe(console.log);
console.log(_.template('hello <%= name %>')({ name: 'Ada' }), _.isElement(field));
