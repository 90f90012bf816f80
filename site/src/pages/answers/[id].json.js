import { backends, sectionOf } from "../../lib/data";

export const getStaticPaths = () => backends.map((backend) => ({ params: { id: backend.id }, props: backend }));

/** The `BackendAnswers` of scripts/answers.ts. */
export const GET = ({ props }) => Response.json(sectionOf(props).answers[props.id]);
