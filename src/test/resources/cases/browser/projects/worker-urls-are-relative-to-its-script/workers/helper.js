function shout(text) {
  return text.trim().toUpperCase();
}
