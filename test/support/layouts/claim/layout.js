export default ({ z }) => ({
  schema: z.object({}),
  answer: { schema: z.looseObject({}) },
});
