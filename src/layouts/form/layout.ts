import { defineLayout } from '../../cards/layout.ts';
import { answerSchemaFor, describeAnswer, valueOfForm } from './answer.ts';
import { formSchema, leastBytes } from './fields.ts';
import { askFor } from './schema-question.ts';
import { formView } from './view.ts';

export default defineLayout({
  schema: formSchema,
  leastBytes,
  view: formView,
  askFor,
  answer: { schema: answerSchemaFor, fromForm: valueOfForm, describe: describeAnswer },
});
