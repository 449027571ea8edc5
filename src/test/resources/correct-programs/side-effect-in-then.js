const sleep = (delayMs) => new Promise((resolve) => setTimeout(resolve, delayMs));

async function getUser(id) {
  await sleep(50);
  return { id, name: `user ${id}`, active: id % 2 === 1 };
}

async function recordVisit(user) {
  await sleep(20);
  console.log('visit', user.id);
}
getUser(1)
  .then((user) => {
    recordVisit(user).catch(console.error);
    return user;
  })
  .then((user) => {
    recordVisit(user);
  });
