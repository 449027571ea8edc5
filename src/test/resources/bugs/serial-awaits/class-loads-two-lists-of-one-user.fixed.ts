const sleep = (delayMs: number) => new Promise((resolve) => setTimeout(resolve, delayMs));

async function getUser(id) {
  await sleep(50);
  return { id, name: `user ${id}`, active: id % 2 === 1 };
}

class ProfileApi {
  async getPosts(userId: number): Promise<string[]> {
    await sleep(200);
    return [`post of ${userId}`];
  }

  async getFriends(userId: number): Promise<number[]> {
    await sleep(150);
    return [userId + 1];
  }

  async loadProfile(id: number) {
    const user = await getUser(id);
    const [posts, friends] = await Promise.all([this.getPosts(user.id), this.getFriends(user.id)]);
    return { user, posts, friends };
  }
}

new ProfileApi().loadProfile(1).then((profile) => console.log(profile));
