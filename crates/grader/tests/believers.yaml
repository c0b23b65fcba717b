# Model-labelled: each answer was worked out from the wording of its belief, before the
# simulations were written. Never change an answer to suit a simulation.
- belief: timer-zero-runs-now
  program: |
    console.log("open");
    setTimeout(() => console.log("sweep"), 0);
    Promise.resolve().then(() => console.log("count"));
    setTimeout(() => console.log("lock"), 200);
    console.log("serve");
  answer: |
    open
    sweep
    serve
    count
    lock
- belief: timer-zero-runs-now
  program: |
    for (var i = 0; i < 2; i++) setTimeout(() => console.log("lap " + i));
    setTimeout(() => {
      console.log("bell");
      setTimeout(() => console.log("echo"), 0);
      console.log("quiet");
    }, 50);
    console.log("go");
  answer: |
    lap 0
    lap 1
    go
    bell
    echo
    quiet
- belief: one-queue
  program: |
    setTimeout(() => console.log("kettle"), 0);
    Promise.resolve().then(() => console.log("cup")).then(() => console.log("milk"));
    setTimeout(() => console.log("toast"), 0);
    queueMicrotask(() => console.log("plate"));
    console.log("wake");
  answer: |
    wake
    kettle
    cup
    toast
    plate
    milk
- belief: one-queue
  program: |
    async function pack() {
      console.log("fold");
      await null;
      console.log("zip");
    }
    setTimeout(() => console.log("taxi"), 0);
    pack();
    setTimeout(() => console.log("train"), 0);
    console.log("keys");
  answer: |
    fold
    keys
    taxi
    zip
    train
- belief: executor-is-async
  program: |
    console.log("order");
    new Promise((resolve) => {
      console.log("bake");
      resolve();
    }).then(() => console.log("eat"));
    setTimeout(() => console.log("wash"), 0);
    console.log("wait");
  answer: |
    order
    wait
    bake
    eat
    wash
- belief: executor-is-async
  program: |
    function send(name) {
      return new Promise((resolve) => {
        console.log("sending " + name);
        setTimeout(resolve, 100);
      });
    }
    send("card").then(() => console.log("card arrived"));
    console.log("posted");
  answer: |
    posted
    sending card
    card arrived
- belief: await-blocks-everything
  program: |
    const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));
    async function brew() {
      console.log("grind");
      await sleep(100);
      console.log("pour");
    }
    console.log("enter");
    brew();
    console.log("sit");
  answer: |
    enter
    grind
    pour
    sit
- belief: await-blocks-everything
  program: |
    const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));
    async function run(name, ms) {
      console.log(name + " starts");
      await sleep(ms);
      console.log(name + " ends");
    }
    run("tortoise", 300);
    run("hare", 100);
    console.log("cheer");
  answer: |
    tortoise starts
    tortoise ends
    hare starts
    hare ends
    cheer
- belief: async-function-starts-later
  program: |
    async function save() {
      console.log("check");
      await null;
      console.log("write");
    }
    console.log("click");
    save();
    console.log("spinner");
  answer: |
    click
    spinner
    check
    write
- belief: async-function-starts-later
  program: |
    const greet = async (name) => console.log("hello " + name);
    setTimeout(() => console.log("goodbye"), 0);
    greet("cat");
    console.log("door");
    greet("dog");
    console.log("hall");
  answer: |
    door
    hall
    hello cat
    hello dog
    goodbye
- belief: then-runs-now-if-settled
  program: |
    const cached = Promise.resolve("map");
    const slow = new Promise((resolve) => setTimeout(resolve, 50, "route"));
    console.log("ask");
    slow.then((value) => console.log(value));
    cached.then((value) => console.log(value));
    console.log("drive");
  answer: |
    ask
    map
    drive
    route
- belief: then-runs-now-if-settled
  program: |
    new Promise((resolve) => {
      console.log("mix");
      resolve();
    })
      .then(() => console.log("knead"))
      .then(() => console.log("rise"));
    setTimeout(() => console.log("bake"), 0);
    console.log("tidy");
  answer: |
    mix
    knead
    rise
    tidy
    bake
- belief: chain-runs-to-completion
  program: |
    Promise.resolve().then(() => console.log("red")).then(() => console.log("orange")).then(() => console.log("yellow"));
    Promise.resolve().then(() => console.log("green")).then(() => console.log("blue"));
    console.log("white");
  answer: |
    white
    red
    orange
    yellow
    green
    blue
- belief: chain-runs-to-completion
  program: |
    async function count(name) {
      await null;
      console.log(name + " one");
      await null;
      console.log(name + " two");
    }
    count("left");
    count("right");
    console.log("set");
  answer: |
    set
    left one
    left two
    right one
    right two
- belief: timer-is-a-sleep
  program: |
    console.log("plant");
    setTimeout(() => console.log("harvest"), 300);
    console.log("water");
    setTimeout(() => console.log("weed"), 100);
    console.log("rest");
  answer: |
    plant
    harvest
    water
    weed
    rest
- belief: timer-is-a-sleep
  program: |
    let total = 0;
    setTimeout(() => { total += 5; console.log("paid"); }, 200);
    Promise.resolve().then(() => console.log("receipt"));
    console.log("total " + total);
  answer: |
    paid
    total 5
    receipt
- belief: await-skips-if-ready
  program: |
    const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));
    async function load() {
      const size = await 3;
      console.log("size " + size);
      await sleep(50);
      console.log("loaded");
    }
    load();
    console.log("painted");
  answer: |
    size 3
    painted
    loaded
- belief: await-skips-if-ready
  program: |
    async function inner() { console.log("inner"); }
    async function outer() {
      console.log("before");
      await inner();
      console.log("after");
    }
    setTimeout(() => console.log("timer"), 0);
    outer();
    console.log("last");
  answer: |
    before
    inner
    after
    last
    timer
- belief: timers-in-creation-order
  program: |
    setTimeout(() => console.log("stew"), 300);
    setTimeout(() => console.log("salad"), 0);
    setTimeout(() => console.log("rice"), 100);
    Promise.resolve().then(() => console.log("bread"));
    console.log("menu");
  answer: |
    menu
    bread
    stew
    salad
    rice
- belief: timers-in-creation-order
  program: |
    for (const seconds of [3, 1, 2]) {
      setTimeout(() => console.log("after " + seconds), seconds * 1000);
    }
    console.log("armed");
  answer: |
    armed
    after 3
    after 1
    after 2
- belief: timer-interrupts-running-code
  program: |
    setTimeout(() => console.log("alarm"), 100);
    setTimeout(() => console.log("snooze"), 900);
    console.log("doze");
    const end = Date.now() + 500;
    while (Date.now() < end) {}
    console.log("stretch");
  answer: |
    doze
    alarm
    stretch
    snooze
- belief: timer-interrupts-running-code
  program: |
    let ready = false;
    setTimeout(() => { ready = true; console.log("ready"); }, 20);
    const limit = Date.now() + 200;
    while (!ready && Date.now() < limit) {}
    console.log(ready ? "served" : "gave up");
  answer: |
    ready
    served
- belief: resolve-runs-handlers-now
  program: |
    const door = new Promise((resolve) => {
      setTimeout(() => {
        console.log("knock");
        resolve();
        console.log("step back");
      }, 50);
    });
    door.then(() => console.log("open"));
    console.log("home");
  answer: |
    home
    knock
    open
    step back
- belief: resolve-runs-handlers-now
  program: |
    let fail;
    const upload = new Promise((_, reject) => { fail = reject; });
    upload.catch((reason) => console.log("caught " + reason));
    console.log("unplug");
    fail("offline");
    console.log("sigh");
  answer: |
    unplug
    caught offline
    sigh
- belief: microtasks-wait-for-all-timers
  program: |
    for (const guest of ["fox", "owl"]) {
      setTimeout(() => {
        console.log(guest + " arrives");
        Promise.resolve().then(() => console.log(guest + " sits"));
      }, 0);
    }
    console.log("table");
  answer: |
    table
    fox arrives
    owl arrives
    fox sits
    owl sits
- belief: microtasks-wait-for-all-timers
  program: |
    setTimeout(async () => { console.log("dial"); await null; console.log("talk"); }, 100);
    setTimeout(() => console.log("doorbell"), 100);
    setTimeout(() => console.log("dinner"), 400);
    queueMicrotask(() => console.log("note"));
  answer: |
    note
    dial
    doorbell
    talk
    dinner
- belief: returned-promise-costs-nothing
  program: |
    async function ticket() { return Promise.resolve("ticket"); }
    ticket().then((value) => console.log(value));
    Promise.resolve().then(() => console.log("gate")).then(() => console.log("seat")).then(() => console.log("film"));
  answer: |
    ticket
    gate
    seat
    film
- belief: returned-promise-costs-nothing
  program: |
    Promise.resolve()
      .then(() => { console.log("ant"); return Promise.resolve(); })
      .then(() => console.log("bee"));
    Promise.resolve().then(() => console.log("cow")).then(() => console.log("doe")).then(() => console.log("elk"));
  answer: |
    ant
    cow
    bee
    doe
    elk
- belief: await-takes-three-ticks
  program: |
    async function fetchName() { console.log("lookup"); }
    async function show() { await fetchName(); console.log("shown"); }
    show();
    Promise.resolve().then(() => console.log("first")).then(() => console.log("second"));
    console.log("idle");
  answer: |
    lookup
    idle
    first
    second
    shown
- belief: fetch-is-a-microtask
  program: |
    /*---
    network: {/news: {after: 200, body: headline}}
    ---*/
    setTimeout(() => console.log("advert"), 50);
    fetch("/news").then((response) => response.text()).then((text) => console.log(text));
    console.log("masthead");
  answer: |
    masthead
    headline
    advert
- belief: tasks-before-microtasks
  program: |
    Promise.resolve().then(() => console.log("stamp"));
    setTimeout(() => console.log("weigh"), 0);
    queueMicrotask(() => console.log("label"));
    setTimeout(() => console.log("wrap"), 0);
    console.log("queue");
  answer: |
    queue
    weigh
    wrap
    stamp
    label
- belief: tasks-before-microtasks
  program: |
    async function reply() { await null; console.log("reply"); }
    reply();
    setTimeout(() => console.log("ping"), 0);
    setTimeout(() => console.log("hang up"), 300);
    console.log("connect");
  answer: |
    connect
    ping
    reply
    hang up
- belief: new-microtasks-wait-a-turn
  program: |
    setTimeout(() => console.log("bus"), 0);
    queueMicrotask(() => {
      console.log("coat");
      queueMicrotask(() => console.log("scarf"));
    });
    queueMicrotask(() => console.log("shoes"));
    console.log("alarm");
  answer: |
    alarm
    coat
    shoes
    bus
    scarf
- belief: one-microtask-per-turn
  program: |
    setTimeout(() => console.log("pear"), 0);
    setTimeout(() => console.log("plum"), 0);
    for (const nut of ["almond", "pecan", "walnut"]) Promise.resolve().then(() => console.log(nut));
    console.log("bowl");
  answer: |
    bowl
    almond
    pear
    pecan
    plum
    walnut
- belief: dispatch-is-queued
  program: |
    /*---
    page: <button id="pay">Pay</button>
    ---*/
    const pay = document.querySelector("#pay");
    pay.addEventListener("click", () => console.log("charged"));
    console.log("basket");
    pay.click();
    Promise.resolve().then(() => console.log("email"));
    console.log("thanks");
  answer: |
    basket
    thanks
    email
    charged
- belief: promises-before-next-tick
  program: |
    process.nextTick(() => console.log("oil"));
    Promise.resolve().then(() => console.log("onion")).then(() => console.log("garlic"));
    setImmediate(() => console.log("stock"));
    console.log("pan");
  answer: |
    pan
    onion
    garlic
    oil
    stock
- belief: promises-before-next-tick
  program: |
    setTimeout(async () => {
      process.nextTick(() => console.log("log"));
      console.log("request");
      await null;
      console.log("respond");
    }, 20);
    console.log("listen");
  answer: |
    listen
    request
    respond
    log
- belief: next-tick-is-next-turn
  program: |
    process.nextTick(() => console.log("dry"));
    queueMicrotask(() => console.log("rinse"));
    setTimeout(() => console.log("stack"), 100);
    console.log("soak");
  answer: |
    soak
    rinse
    dry
    stack
- belief: next-tick-cuts-in
  program: |
    Promise.resolve()
      .then(() => {
        console.log("verse");
        process.nextTick(() => console.log("solo"));
      })
      .then(() => console.log("chorus"))
      .then(() => console.log("bridge"));
    console.log("intro");
  answer: |
    intro
    verse
    solo
    chorus
    bridge
- belief: next-tick-cuts-in
  program: |
    async function work(name) {
      await null;
      process.nextTick(() => console.log(name + " filed"));
      console.log(name + " read");
    }
    work("memo");
    work("bill");
  answer: |
    memo read
    memo filed
    bill read
    bill filed
