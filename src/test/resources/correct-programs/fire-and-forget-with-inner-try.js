const sleep = (delayMs) => new Promise((resolve) => setTimeout(resolve, delayMs));

async function getUser(id) {
  await sleep(50);
  return { id, name: `user ${id}`, active: id % 2 === 1 };
}

async function sendAudit(entry) {
  try {
    await sleep(40);
    console.log('audited', entry.id);
  } catch (error) {
    console.error(error);
  }
}
async function showUser(id) {
  const user = await getUser(id);
  sendAudit(user);
  return user;
}
showUser(1).then(console.log);
