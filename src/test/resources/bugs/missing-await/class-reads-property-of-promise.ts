const sleep = (delayMs: number) => new Promise((resolve) => setTimeout(resolve, delayMs));

interface Settings {
  theme: string;
}

class SettingsStore {
  async load(userId: number): Promise<Settings> {
    await sleep(40);
    return { theme: userId > 0 ? 'dark' : 'light' };
  }
}

class Page {
  constructor(private readonly store: SettingsStore) {}

  async render(userId: number): Promise<void> {
    const settings: any = this.store.load(userId); // BUG
    console.log(`theme: ${settings.theme}`);
  }
}

new Page(new SettingsStore()).render(7);
