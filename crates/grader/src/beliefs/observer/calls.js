// Watches the calls that are a sign in themselves, or in what they give.
const { note } = $$rule;

$$rule.seeHiddenStep = (promise) => (note("hidden step"), promise);
$$rule.seeSettler = (result) => (note("settling queues handlers"), result);
$$rule.seeAsyncCall = (promise) => ($$rule.isRejected(promise) && note("throws at once"), promise);
$$rule.seeRequest = (url) => ($$rule.host().route(`${url}`).status >= 400 && note("error status"), url);
