import '../ui/theme.css';
import { computed } from '@preact/signals';
import { render } from 'preact';
import { workOffline } from '../features/offline/offline.ts';
import { library } from '../library/library.ts';
import { App } from './app.tsx';
import { importer } from './services.ts';

render(<App />, document.getElementById('app') as HTMLElement);
workOffline(computed(() => importer.running.value || library.working.value));
