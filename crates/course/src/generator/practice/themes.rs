//! The words that exercises are dressed in. The chores of a theme have no natural order,
//! so that the printed lines give nothing away. Each list is separated by commas.

pub struct Theme {
    pub title: &'static str,
    /// Printed lines.
    pub chores: &'static str,
    /// Names of functions.
    pub tasks: &'static str,
    /// Names of values.
    pub things: &'static str,
    pub people: &'static str,
}

pub const THEMES: &[Theme] = &[
    Theme {
        title: "In the kitchen",
        chores: "stir soup,grate cheese,rinse rice,slice bread,peel pears,whisk eggs,chop leeks,\
                 fill jug,toast nuts,fold napkins,wipe shelf,squeeze limes,pick basil,sift flour",
        tasks: "cook,prepare,serve,helpOut,takeOrder,tidyUp",
        things: "delivery,oven,recipe,kettle,menu,pantry,ladle,apron,basket,platter,spices",
        people: "chef,baker,waiter",
    },
    Theme {
        title: "In the garden",
        chores: "water roses,rake leaves,trim hedge,pull weeds,oil gate,feed birds,sweep path,\
                 mow lawn,tie beans,turn compost,paint fence,pot mint,stack logs,net pond",
        tasks: "tend,dig,plant,harvest,walkRound,clearUp",
        things: "rain,seeds,hose,ladder,barrow,shed,trowel,compost,trellis,bulbs,gloves",
        people: "gardener,neighbour,visitor",
    },
    Theme {
        title: "On a web page",
        chores: "draw chart,show badge,hide banner,sort table,play chime,dim sidebar,sync notes,\
                 focus search,pin header,fade toast,zoom map,cache fonts,blur photo,count likes",
        tasks: "render,refresh,loadPage,saveDraft,update,signIn",
        things: "profile,settings,avatar,feed,token,inbox,banner,basket,sidebar,tooltip,cookie",
        people: "editor,guest,admin",
    },
    Theme {
        title: "At the zoo",
        chores: "feed otters,weigh panda,brush llama,count bats,wash rhino,walk goats,warm geckos,\
                 film owls,call wolves,mist frogs,greet seals,check bees,move snails,shade camels",
        tasks: "doRounds,inspect,openUp,restock,giveTour,muckOut",
        things: "hay,bucket,keys,truck,radio,tickets,shovel,whistle,fodder,lantern,badge",
        people: "keeper,vet,guide",
    },
    Theme {
        title: "Backstage",
        chores: "tune cello,test mic,iron cape,aim lights,hang mirror,find wig,mend boots,\
                 dust piano,tape cable,coil rope,shine crown,hum scales,mark floor,fluff beard",
        tasks: "rehearse,setStage,warmUp,runScene,soundCheck,giveCue",
        things: "curtain,script,costume,encore,props,poster,spotlight,mask,wig,rigging,score",
        people: "singer,drummer,usher",
    },
    Theme {
        title: "On the space station",
        chores: "scan hull,tilt dish,swap filter,chart stars,charge suit,log orbit,vent tank,\
                 grow cress,ping rover,seal hatch,clean lens,stow tools,cool lab,track comet",
        tasks: "dock,runChecks,transmit,patrol,calibrate,report",
        things: "signal,cargo,shuttle,sample,uplink,airlock,antenna,capsule,helmet,oxygen,thruster",
        people: "pilot,medic,engineer",
    },
    Theme {
        title: "In the library",
        chores: "shelve atlas,stamp card,glue spine,sort comics,dust globe,lend novel,file maps,\
                 label box,wind clock,copy poem,push trolley,hush hall,stack chairs,ink pad",
        tasks: "lookUp,renew,catalogue,reserve,browse,checkOut",
        things: "loan,parcel,index,notice,archive,ledger,atlas,trolley,stamp,journal,bookmark",
        people: "reader,clerk,student",
    },
    Theme {
        title: "In the harbour",
        chores: "mend nets,scrub deck,hoist flag,ring bell,salt fish,paint buoy,knot line,\
                 patch sail,read tide,oil winch,shoo gulls,load ice,polish brass,bail dinghy",
        tasks: "castOff,unload,moor,keepWatch,refuel,sail",
        things: "ferry,forecast,crane,permit,anchor,beacon,buoy,tide,rope,trawler,chart",
        people: "skipper,mate,diver",
    },
];
