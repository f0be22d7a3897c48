import { Paintbrush, Palette } from 'lucide-preact';
import { onDemand } from '../../ui/on-demand.tsx';
import type { Tool } from '../../ui/panel.tsx';

export const colourTools: Tool[] = [
  {
    name: 'Paint',
    Icon: Paintbrush,
    key: 'p',
    does: 'Paint the colours that you remember',
    Panel: onDemand(async () => (await import('./paint-panel.tsx')).PaintPanel),
  },
  {
    name: 'Palette',
    Icon: Palette,
    key: 'c',
    does: 'Search by exact colours',
    recedes: true,
    Panel: onDemand(async () => (await import('./palette-panel.tsx')).PalettePanel),
  },
];
