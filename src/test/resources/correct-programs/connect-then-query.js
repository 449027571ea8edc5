const sleep = (delayMs) => new Promise((resolve) => setTimeout(resolve, delayMs));

class Database {
  async connect() {
    await sleep(50);
    this.isOpen = true;
    return this;
  }
  async query(sql) {
    await sleep(30);
    return this.isOpen ? [sql] : [];
  }
}
async function main() {
  const database = new Database();
  const connection = await database.connect();
  const inserted = await database.query('INSERT INTO users VALUES (1)');
  const rows = await database.query('SELECT * FROM users');
  console.log(connection.isOpen, inserted, rows);
}
main();
