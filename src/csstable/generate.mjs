// Writes the table of CSS properties by probing the installed `chromium`. CssProperty documents the format.
// Usage: cd src/csstable && npm ci && node generate.mjs
import { execSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { chromium } from 'playwright-core';

const OUTPUT_URL = new URL(
  '../main/resources/dev/loopscope/host/browser/css/properties.txt',
  import.meta.url,
);

/**
 * Returns every word of the CSS value grammars, as candidates for each property's keywords.
 * @returns {string[]}
 */
function readCandidateKeywords() {
  const { resolve } = createRequire(import.meta.url);
  const grammars = ['properties', 'syntaxes']
    .flatMap((name) =>
      Object.values(JSON.parse(readFileSync(resolve(`mdn-data/css/${name}.json`), 'utf8'))),
    )
    .map((entry) => entry.syntax.replace(/<[^>]*>/g, ' '));
  const prefixed = [
    'box',
    'inline-box',
    'flex',
    'inline-flex',
    'fill-available',
    'center',
    'grab',
  ].map((name) => `-webkit-${name}`);
  return [
    ...new Set([
      ...(grammars
        .join(' ')
        .toLowerCase()
        .match(/-?[a-z][-a-z0-9]*/g) ?? []),
      ...prefixed,
    ]),
  ].sort();
}

/**
 * Runs in the page, and returns one row for each property.
 * @param {string[]} candidateKeywords
 * @returns {string[]}
 */
function probeProperties(candidateKeywords) {
  /** @type {Record<string, string>} */
  const typeSamples = {
    length: '3px',
    percentage: '60%',
    integer: '3',
    number: '1.5',
    time: '3s',
    angle: '3deg',
    color: '#123456',
    string: '"a"',
    url: 'url(a)',
    identifier: 'custom-name',
  };
  const compoundSamples = [
    '3px 3px',
    'blur(3px)',
    'scale(3)',
    'circle()',
    'steps(3)',
    'rect(0,0,0,0)',
    'url(a), auto',
    '"liga" 1',
  ];
  const parent = document.body.appendChild(document.createElement('x-parent'));
  const child = parent.appendChild(document.createElement('x-child'));
  document.body.style.display = 'none';
  const names = new Set();
  for (const key in child.style) {
    const name = key
      .replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)
      .replace(/^webkit/, '-webkit');
    if (CSS.supports(name, 'initial')) names.add(name);
  }
  const getLonghands = (/** @type {string} */ name) => {
    const { style } = document.createElement('div');
    style.setProperty(name, 'initial');
    return name === 'all' ? [name] : [...style];
  };
  const findAliasTarget = (/** @type {string} */ name, /** @type {string[]} */ longhands) => {
    const { style } = document.createElement('div');
    style.setProperty(name, 'var(--a)');
    const unprefixed = name.replace(/^(-webkit|grid(?=-gap))-/, '');
    if (longhands.length === 1) return longhands[0];
    return names.has(unprefixed) && style.getPropertyValue(unprefixed) ? unprefixed : name;
  };
  return [...names].sort().map((name) => {
    const longhands = getLonghands(name);
    const aliasTarget = findAliasTarget(name, longhands);
    if (aliasTarget !== name) return `${name}|alias|${aliasTarget}`;
    if (longhands.length > 1) return `${name}|shorthand|${longhands.join(' ')}`;
    const accepts = (/** @type {string} */ value) => CSS.supports(name, value);
    const traits = Object.keys(typeSamples).filter((type) => accepts(typeSamples[type]));
    const keywords = candidateKeywords.filter(
      (keyword) =>
        !traits.includes('identifier') &&
        accepts(keyword) &&
        !CSS.supports('all', keyword) &&
        !(traits.includes('color') && CSS.supports('color', keyword)),
    );
    const samples = [...traits.map((type) => typeSamples[type]), ...keywords];
    const pairSamples = [...samples, ...Object.values(typeSamples)];
    if (['-3px', '-3', '-3s'].some(accepts)) traits.push('negative');
    if (
      compoundSamples.some(accepts) ||
      samples.some((first) =>
        pairSamples.some(
          (second) => accepts(`${first} ${second}`) || accepts(`${first}, ${second}`),
        ),
      )
    ) {
      traits.push('compound');
    }
    const readValue = (/** @type {Element} */ element) =>
      getComputedStyle(element).getPropertyValue(name);
    const initialValue = readValue(child);
    // A child's `display` also changes under a flex or grid parent, without being inherited.
    const isInherited =
      name !== 'display' &&
      [...samples, '3px 3px', '"liga" 1'].some((sample) => {
        parent.style.setProperty(name, sample);
        return readValue(child) !== initialValue && readValue(child) === readValue(parent);
      });
    if (isInherited) traits.push('inherited');
    parent.style.cssText = '';
    child.style.color = '#123456';
    const followsColor = name !== 'color' && readValue(child) === 'rgb(18, 52, 86)';
    child.style.cssText = '';
    return [
      name,
      'longhand',
      traits.join(' '),
      followsColor ? 'currentcolor' : initialValue,
      keywords.join(' '),
    ].join('|');
  });
}

const browser = await chromium.launch({
  executablePath: execSync('command -v chromium').toString().trim(),
  args: ['--disable-background-networking'],
});
const page = await browser.newPage();
await page.setContent('<!doctype html><body>');
const rows = await page.evaluate(probeProperties, readCandidateKeywords());
await browser.close();
writeFileSync(
  OUTPUT_URL,
  ['# The CSS properties of Chromium, from src/csstable/generate.mjs.', ...rows, ''].join('\n'),
);
