import type { EditorMount } from '../editor/routes.ts';
import { exampleText } from './examples.ts';
import responses from './raw-responses.json' with { type: 'json' };
import { demoView } from './views.ts';

const masthead = demoView('masthead');

/** The mapping editor as a page of the demo, which opens with the first of a few invented responses. */
export const demoEditor: EditorMount = {
  path: '/mapping',
  access: 'public',
  open(_, base) {
    const examples = Object.entries(responses).map(([name, json]) => ({ name, response: exampleText(json, base, 2) }));
    return { masthead: masthead({ base, page: 'Mapping' }), response: examples[0]?.response ?? '', examples };
  },
};
