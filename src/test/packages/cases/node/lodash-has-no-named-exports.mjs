import _ from 'lodash';
console.log(_.VERSION, Object.keys(await import('lodash')));
