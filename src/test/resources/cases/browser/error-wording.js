const attempt = (run) => { try { run(); } catch (error) { console.log(`${error.name}: ${error.message}`); } };
class Account { balance = 0; get owner() { return 'Ada'; } }
const account = Object.freeze(new Account());
const key = 'balance';
attempt(() => late);
attempt(() => { late = 1; });
attempt(() => new Late());
attempt(() => { key = 1; });
attempt(() => nowhere);
attempt(() => { 'use strict'; account.balance = 1; });
attempt(() => { 'use strict'; account.owner = 1; });
attempt(() => key in 5);
attempt(() => new account());
attempt(() => account.balance());
attempt(function () { for (const item of account) console.log(item); });
attempt(() => { const { name } = account.missing; });
attempt(() => 1n + account.balance);
attempt(() => JSON.parse('{"a": 1,}'));
Promise.any([Promise.reject(1)]).catch((error) => console.log(error.message));
const ring = Promise.resolve().then(() => ring);
ring.catch((error) => console.log(error.message));
Promise.all(account).catch((error) => console.log(error.message));
Promise.reject(new AggregateError([])).catch((error) => console.log(JSON.stringify(error.message)));
(async () => { await null; account.missing.length; })().catch((error) => console.log(error.message));
let late;
class Late {}
