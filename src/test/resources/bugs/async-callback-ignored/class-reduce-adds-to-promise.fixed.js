const sleep = (delayMs) => new Promise((resolve) => setTimeout(resolve, delayMs));

class Cart {
  quantities = [1, 2, 3];

  async getPrice(quantity) {
    await sleep(20);
    return quantity * 5;
  }

  getTotal() {
    return this.quantities.reduce(async (total, quantity) => {
      return (await total) + (await this.getPrice(quantity));
    }, 0);
  }
}

new Cart().getTotal().then((total) => console.log('total:', total));
