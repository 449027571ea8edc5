class Account {
  #balance = 100;

  async deposit(amount) {
    const balance = this.#balance;
    await fetch(`https://bank.example/audit?amount=${amount}`); // BUG
    this.#balance = balance + amount;
  }

  get balance() {
    return this.#balance;
  }
}

async function main() {
  const account = new Account();
  await Promise.all([account.deposit(30), account.deposit(75)]);
  console.log('balance', account.balance);
}

main();
