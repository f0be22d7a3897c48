const TITLES: Record<string, string> = {
  constant: 'Constant threshold',
  printed: 'Matching as printed',
  midpoint: 'Midpoint matching',
  subset: 'Subset matching',
};

/** What users call a rule of `core/lattice/key_choice.hpp`. */
export const ruleTitle = (rule: string): string => TITLES[rule] ?? rule;
