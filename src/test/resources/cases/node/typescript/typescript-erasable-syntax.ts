import type { Readable } from 'node:stream';
import { type EventEmitter as Emitter, once } from 'node:events';
declare const missing: number;
declare global { interface Window { a: 1 } }
type Pair<A, B = A> = readonly [first: A, second?: B]
interface Shape { area(): number }
abstract class Base<T extends object = {}> implements Shape {
  [key: string]: unknown
  protected static readonly count: number = 1
  private label?: string
  declare hidden: T
  public ['computed']!: number
  get: number
  set(value: T): void {}
  abstract area(): number;
  abstract size: number;
  #secret?: number = 2;
  describe(prefix: string): string;
  describe(this: Base<T>, prefix?: unknown): string { return `${prefix as string}${this.area()}${this.#secret!}` }
  private async *items?<U>(...rest: U[]): AsyncGenerator<U> {}
}
class Square extends Base<{ a: 1 }> implements Shape, Object {
  size = 3
  public override area(): number { return this.size ** 2 }
}
export abstract class Exported {}
export default abstract class Default {}
function pick(a: string): string;
function pick({ a }?: { a: number }, [b]?: number[]): unknown { return a }
const 이름: string = '한😀' as const;
let later!: number;
const identity = <T,>(value: T): value is T => true;
const multiline = async <
  T,
>(value: T): Promise<
  T
> => value;
const config = { port: 1 } satisfies Record<string, number>;
const bound = Array<string>;
const cast = later as unknown as string
[1].forEach((n): void => console.log('separate statement', n, cast));
try { throw new Error('e') } catch (error: unknown) { console.log((error as Error).message) }
for (const n of [1] as number[]) (later as any) = n;
const object = { get x(): number { return 1 }, set x(value: number) {}, m<T>(this: unknown, a: T) { return a } };
console.log(new Square(), new Square().describe('area '), 이름, identity?.<number>(1), config!.port, bound.name, later, object.m(2), object.m.length, typeof once);
multiline<number>(5).then(console.log);
process.nextTick(() => console.log('tick'));
export type { Pair };
export { type Shape, pick };
