import '../ui/theme.css';
import { computed } from '@preact/signals';
import { render } from 'preact';
import { workOffline } from '../features/offline/offline.ts';
import { library } from '../library/library.ts';
import { keepPreferences } from '../ui/preference.ts';
import { App } from './app.tsx';
import { startBackgroundWork } from './background.ts';

keepPreferences();
render(<App />, document.getElementById('app') as HTMLElement);
workOffline(computed(() => library.state.value.kind !== 'opening'));
startBackgroundWork();
