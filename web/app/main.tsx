import { render } from 'preact';
import { NoticeBar } from '../ui/notice.tsx';
import '../ui/theme.css';

render(<NoticeBar />, document.getElementById('app') as HTMLElement);
