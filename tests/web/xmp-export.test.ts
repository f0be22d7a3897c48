// The user's work goes into sidecars as other programs write them, and nothing else in those changes.
import { expect, test } from 'vitest';
import { readSidecar } from '../../web/media/sidecars.ts';
import { amendedSidecar } from '../../web/media/xmp-export.ts';
import { seeded } from '../support/random.ts';

const RDF = 'http://www.w3.org/1999/02/22-rdf-syntax-ns#';
const wrapped = (body) =>
  `<?xpacket begin="\uFEFF" id="W5M0MpCehiHzreSzNTczkc9d"?>\r\n<x:xmpmeta xmlns:x="adobe:ns:meta/">\r\n <rdf:RDF xmlns:rdf="${RDF}">${body}</rdf:RDF>\r\n</x:xmpmeta>\r\n   \n<?xpacket end="w"?>`;

const SIDECARS = {
  Lightroom: wrapped(`<rdf:Description rdf:about="" xmlns:xmp="http://ns.adobe.com/xap/1.0/"
    xmlns:exif="http://ns.adobe.com/exif/1.0/" xmlns:dc="http://purl.org/dc/elements/1.1/"
    xmlns:crs="http://ns.adobe.com/camera-raw-settings/1.0/" xmp:Rating="2" xmp:Label="a > b &amp; c"
    exif:DateTimeOriginal = '2019-07-14T10:00:00.25+01:00' crs:Exposure2012="+1.50">
   <!-- <dc:subject> 🌄 -->
   <crs:Look><rdf:Description crs:Name="Adobe Color" exif:DateTimeOriginal="1900"><dc:subject><rdf:Bag/></dc:subject></rdf:Description></crs:Look>
   <dc:subject>
    <rdf:Bag>
     <rdf:li>Caf&#233;</rdf:li>
    </rdf:Bag >
   </dc:subject>
  </rdf:Description>`),
  darktable: wrapped(
    `<rdf:Description rdf:about="" xmlns:darktable="http://darktable.sf.net/" xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmp:Rating="2" darktable:history_end="7"/>`,
  ),
  digiKam: wrapped(`<rdf:Description rdf:about="" xmlns:digiKam="http://www.digikam.org/ns/1.0/">
   <digiKam:TagsList><rdf:Seq><rdf:li>Places/Café</rdf:li></rdf:Seq></digiKam:TagsList></rdf:Description>
   <rdf:Description rdf:about="" xmlns:xap="http://ns.adobe.com/xap/1.0/" xmlns:e="http://ns.adobe.com/exif/1.0/">
   <xap:Rating>2</xap:Rating><e:DateTimeOriginal><![CDATA[2019-07-14]]></e:DateTimeOriginal></rdf:Description>`),
  'other prefixes': `<r:RDF xmlns:r="${RDF}"><r:Description xmlns:lr="urn:mine" lr:hierarchicalSubject="mine" xmlns:d="http://purl.org/dc/elements/1.1/" xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmp:Rating="2"><d:subject><r:Bag><r:li>Café</r:li></r:Bag></d:subject></r:Description></r:RDF>`,
};

const FACTS = { taken: '2001-02-03T04:05:06', takenFrom: 'exif', rating: 4, keywords: ['Café'], albums: [] };
const MARKS = { ...FACTS, isFavourite: true, albums: ['<Mum> & "Dad"'] };
const amended = (text, content) => Buffer.from(amendedSidecar(Buffer.from(text), content)).toString();
const factsIn = (text) => readSidecar('a.xmp', new Blob([text]));

function holdsInOrder(text, original) {
  let at = 0;
  return [...original].every((letter) => {
    at = text.indexOf(letter, at) + 1;
    return at > 0;
  });
}

test.each(Object.entries(SIDECARS))('a heart and an album only add to a sidecar: %s', async (_, text) => {
  const result = amended(text, MARKS);
  expect(holdsInOrder(result, text.replace('"7"/>', '"7">'))).toBe(true);
  const [before, after] = [await factsIn(text), await factsIn(result)];
  expect([after.rating, after.taken]).toEqual([2, before.taken]);
  expect(after.keywords).toEqual(expect.arrayContaining(['Café', 'Favourite', '<Mum> & "Dad"']));
  expect(after.keywordPaths).toEqual([...(before.keywordPaths ?? []), 'Albums|<Mum> & "Dad"']);
  expect(amended(result, MARKS)).toBe(result);
  expect(amended(text, FACTS)).toBe(text);
});

test.each(Object.entries(SIDECARS))('a corrected date replaces the date alone: %s', async (_, text) => {
  for (const taken of ['1993-08', '1993-08-14T09:30:00']) {
    const result = amended(text, { ...FACTS, taken, takenFrom: 'user' });
    const before = await factsIn(text);
    const offset = taken.includes('T') ? before.offset : undefined;
    expect(await factsIn(result)).toEqual({ ...before, taken, offset });
  }
});

test('a corrected time keeps its zone, and the dates within edits stay', () => {
  const result = amended(SIDECARS.Lightroom, { ...FACTS, takenFrom: 'user' });
  expect(result).toContain('exif:DateTimeOriginal="2001-02-03T04:05:06+01:00" crs:Exposure2012="+1.50"');
  expect(result).toContain('exif:DateTimeOriginal="1900"');
});

test('digiKam’s own list gets the keywords, since it reads that first', () =>
  expect(amended(SIDECARS.digiKam, MARKS)).toMatch(
    /Café<\/rdf:li>\s*<rdf:li>Albums\/.*\s*<rdf:li>Favourite<\/rdf:li><\/rdf:Seq>/,
  ));

test('a sidecar keeps its encoding', () => {
  const little = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');
  for (const encoded of [little, (text) => little(text).swap16(), (text) => Buffer.from(`\uFEFF${text}`)])
    expect(Buffer.from(amendedSidecar(encoded(SIDECARS.digiKam), MARKS))).toEqual(
      encoded(amended(SIDECARS.digiKam, MARKS)),
    );
});

test('what is cut off, tangled, too deep or no XMP is refused', () => {
  const text = SIDECARS.Lightroom;
  const random = seeded(1);
  const [first, last] = [text.indexOf('<x:xmpmeta'), text.indexOf('</x:xmpmeta>')];
  const cut = Array.from({ length: 200 }, () => text.slice(0, first + random.below(last - first)));
  const others = [
    text.replace('</dc:subject>\n', ''),
    wrapped('<a>'.repeat(99) + '</a>'.repeat(99)),
    '{}',
    Buffer.from(SIDECARS.digiKam, 'latin1'),
  ];
  for (const bad of [...cut, ...others]) expect(() => amended(bad, MARKS)).toThrow(/damaged|UTF-8/);
});
