import { partsOf, type Query } from '../../catalogue/query.ts';

const personIn = ([label = '', other]: string[]): string | undefined => {
  const { kind, value } = partsOf(label);
  return kind === 'person' && other === undefined ? value : undefined;
};

/** The person whom the query was last narrowed to. */
export const personOf = ({ filters }: Query): string | undefined => filters.map(personIn).findLast(Boolean);

/** The query for this person in place of any other, or for nobody. */
export const forPerson = (query: Query, name?: string): Query => ({
  ...query,
  filters: [...query.filters.filter((group) => !personIn(group)), ...(name ? [[`person:${name}`]] : [])],
});
