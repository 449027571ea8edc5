enum Direction { Up = 1, Down, Left = Up << 4, Right, 'a-b' = 'text'.length }
enum Color { Red = 'RED', Alias = Red, Green = `GREEN` }
enum Direction { Extra = Down + 100 }
const enum Flag { None = 0, A = 1 << 0, B = 1 << 1, Both = A | B, }
enum Empty {}
console.log(Direction, Color, Flag.Both, Empty);
namespace Types { export type Id = string }
namespace Counter {
  export let count = 0;
  export const step = 2, { half } = { half: 1 };
  const hidden = 5;
  export function increment(): number { count += step; return { count }.count + hidden }
  export function shadow(count: number) { return count }
  export enum Mode { On, Off }
  export namespace Inner { export class Item { mode = Mode.Off } }
}
namespace Counter {
  export const read = () => Counter.count + Counter.step;
}
namespace A.B.C { export const depth = 3 }
function greet() { return greet.word }
namespace greet { export const word = 'hello' }
import Item = Counter.Inner.Item;
console.log(Counter.increment(), Counter.count, Counter.shadow(9), Counter.half);
Counter.count = 10;
console.log(Counter.read(), new Item(), A, greet(), typeof Types);
function local() { enum Direction { Only } return Direction }
class Animal { constructor(protected readonly name: string) {} }
class Dog extends Animal {
  tricks: string[] = [];
  constructor(name: string, public age = 3, private owner?: string) {
    console.log('before super');
    super(name)
    console.log(this.age);
  }
}
const make = () => <object>{ a: <number>1 };
setImmediate(() => console.log(local(), new Dog('Rex'), make()));
Promise.resolve().then(() => console.log('then'));
process.nextTick(() => console.log('tick'));
