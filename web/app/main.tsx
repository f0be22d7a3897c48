import '../ui/theme.css';
import { computed } from '@preact/signals';
import { render } from 'preact';
import { workOffline } from '../features/offline/offline.ts';
import { startSubjects } from '../features/subjects/subjects.ts';
import { fillDerived } from '../library/fill-derived.ts';
import { library } from '../library/library.ts';
import { keepPreferences } from '../ui/preference.ts';
import { App } from './app.tsx';
import { walk } from './services.ts';

keepPreferences();
render(<App />, document.getElementById('app') as HTMLElement);
workOffline(computed(() => library.state.value.kind !== 'opening'));
fillDerived();
startSubjects(walk);
