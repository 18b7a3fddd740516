/*!
 * Measures views and sends them in as few beacons as it can.
 * docs/privacy.md lists what it keeps and sends.
 */

// Storage and cookies are used directly: mw.storage and mw.cookie would add modules to every page.

const config = require( './config.json' );

const STORAGE_KEY = 'footpath-' + mw.config.get( 'wgWikiID' );
const VISIT_GAP = 30 * 60e3;
const IDLE = 60e3;
const MAX_AGE = 23 * 3600e3;
const MAX_QUEUE = 10;
// With the current page, as many as the query service takes.
const MAX_READ = 49;
// A click explains what follows it for this long.
const CLICK_SPAN = 30e3;

const page = mw.config.get( 'wgFootpathPage' );
const member = mw.config.get( 'wgFootpathMember' ) || 0;
// The id under which the server has already counted this view, if it has.
let countedId = mw.config.get( 'wgFootpathView' );
let allowed = false;
let view, reported, measuredAt, activeAt, storedAt, lastClick;

function randomId() {
	return crypto.getRandomValues( new Uint8Array( 16 ) )
		.reduce( ( id, value ) => id + ( value % 16 ).toString( 16 ), '' );
}

function send( views, reader ) {
	const now = Date.now();
	const fresh = views.filter( ( item ) => now - item.start < MAX_AGE );
	if ( fresh.length ) {
		navigator.sendBeacon( mw.config.get( 'wgScriptPath' ) + '/api.php', new URLSearchParams( {
			action: 'footpathbeacon',
			format: 'json',
			member: reader,
			views: JSON.stringify( fresh.map( ( item ) => Object.assign( {}, item, {
				start: undefined,
				age: Math.max( 0, now - item.start ) / 1e3
			} ) ) )
		} ) );
	}
}

// What all tabs share: the visit and its views, the unsent views, and the last click in a box.
function load() {
	let state;
	try {
		state = JSON.parse( localStorage.getItem( STORAGE_KEY ) );
	} catch ( e ) {}
	if ( state && Array.isArray( state.queue ) ) {
		if ( state.member === member ) {
			return state;
		}
		// Views from before a login stay anonymous. Another member's cannot be sent from here.
		if ( state.member === 0 ) {
			send( state.queue, 0 );
		}
	}
	return { member, queue: [] };
}

function save( state ) {
	try {
		localStorage.setItem( STORAGE_KEY, JSON.stringify( state ) );
		return true;
	} catch ( e ) {
		return false;
	}
}

function measure() {
	const now = Date.now();
	if ( view && measuredAt ) {
		view.seconds += Math.max( 0, Math.min( now, activeAt + IDLE ) - measuredAt ) / 1e3;
	}
	measuredAt = document.hidden ? 0 : now;
}

// Queues the view if it has news, and sends the queue unless the next page will.
function report( keepQueue ) {
	if ( !allowed ) {
		return;
	}
	measure();
	const state = load();
	if ( view ) {
		const current = Object.assign( {}, view, { seconds: +view.seconds.toFixed( 1 ) } );
		if ( !reported || current.seconds > reported.seconds + 2 || Object.keys( current ).some(
			( name ) => current[ name ] === true && !reported[ name ]
		) ) {
			const add = ( views ) => views.filter( ( item ) => item.id !== view.id )
				.concat( current );
			state.read = add( state.read || [] ).slice( -MAX_READ );
			// A trial sets aside the pages that its lists have led to in this visit.
			if ( !state.read.some( ( item ) => item.aside === page ) ) {
				state.queue = add( state.queue );
			}
			reported = current;
		}
	}
	if ( !( keepQueue && state.queue.length < MAX_QUEUE && save( state ) ) ) {
		send( state.queue.splice( 0 ), member );
		save( state );
	}
}

function onActivity() {
	if ( !allowed || !page || document.hidden ) {
		return;
	}
	measure();
	const now = activeAt = Date.now();
	if ( view && now - storedAt < IDLE ) {
		return;
	}
	let state = load();
	const visit = now - state.activeAt < VISIT_GAP ? state.visit : randomId();
	if ( view && view.visit !== visit ) {
		report();
		view = null;
		state = load();
	}
	if ( !view ) {
		view = { id: countedId || randomId(), visit, page, start: now, seconds: 0 };
		countedId = reported = null;
		if ( state.boxTarget === page ) {
			view.fromBox = now - state.boxClickAt < VISIT_GAP;
			state.boxTarget = 0;
		}
		watchBox();
	}
	if ( state.visit !== visit ) {
		state.read = [];
	}
	storedAt = now;
	save( Object.assign( state, { visit, activeAt: now } ) );
}

function flag( name ) {
	if ( view ) {
		view[ name ] = true;
	}
}

function watchBox() {
	if ( !window.IntersectionObserver ) {
		return;
	}
	const elements = document.querySelectorAll( '[data-footpath]' );
	// eslint-disable-next-line compat/compat
	const observer = new IntersectionObserver( ( changes ) => {
		if ( changes.some( ( change ) => change.isIntersecting ) ) {
			flag( 'boxShown' );
			observer.disconnect();
		}
	} );
	elements.forEach( ( element ) => observer.observe( element ) );
}

// Only an ordinary page of this wiki is sure to run this script, and for the same account.
function leadsToArticle( link ) {
	const prefix = location.origin + mw.config.get( 'wgArticlePath' ).split( '$1' )[ 0 ];
	const title = link.href.slice( prefix.length );
	const special = encodeURI( mw.config.get( 'wgFormattedNamespaces' )[ -1 ].replace( / /g, '_' ) );
	return link.href.startsWith( prefix ) && !/[?&]/.test( title ) && !title.startsWith( special + ':' ) &&
		!link.matches( '.internal, .external' );
}

function onClick( event ) {
	const link = event.target.closest && event.target.closest( 'a[href]' );
	lastClick = null;
	if ( !allowed || !link || typeof link.href !== 'string' ) {
		return;
	}
	if ( link.dataset.footpath ) {
		flag( 'boxShown' );
		save( Object.assign( load(), {
			boxTarget: +link.dataset.footpath,
			boxClickAt: Date.now()
		} ) );
	}
	const staysHere = link.href.split( '#' )[ 0 ] === location.href.split( '#' )[ 0 ];
	// A target, another button or a key opens a new tab.
	if (
		staysHere || link.target || event.button ||
		event.ctrlKey || event.metaKey || event.shiftKey
	) {
		return;
	}
	if ( leadsToArticle( link ) ) {
		lastClick = event;
	} else {
		// This may be the link that logs out, after which the member's views would be refused.
		report();
	}
}

function onExit() {
	report( lastClick && !lastClick.defaultPrevented &&
		performance.now() - lastClick.timeStamp < CLICK_SPAN );
}

function setAllowed( consent ) {
	allowed = !!consent;
	// The cookie leaves the counting to this script, and tells the wiki's search of a refusal.
	if ( member ) {
		document.cookie = config.CookiePrefix + 'FootpathScript=' + +allowed + '; max-age=86400; path=/; samesite=lax';
	}
	if ( !allowed ) {
		view = null;
		try {
			localStorage.removeItem( STORAGE_KEY );
		} catch ( e ) {}
	} else if ( page ) {
		onActivity();
	} else {
		report();
	}
}

if ( !navigator.globalPrivacyControl && navigator.doNotTrack !== '1' ) {
	const listen = ( names, listener ) => names.split( ' ' ).forEach(
		( name ) => window.addEventListener( name, listener, { capture: true, passive: true } )
	);
	listen( 'keydown pointerdown pointermove scroll', onActivity );
	listen( 'click auxclick', onClick );
	listen( 'visibilitychange', () => document.hidden ? onExit() : onActivity() );
	listen( 'pagehide', onExit );
	listen( 'pageshow', ( event ) => {
		// The back button brought this page out of memory, which is a new view.
		if ( event.persisted ) {
			view = lastClick = null;
			onActivity();
		}
	} );
	listen( 'beforeprint', () => flag( 'printed' ) );
	mw.hook( 'wikipage.watchlistChange' ).add( ( watched ) => watched && flag( 'watched' ) );
	// A hook replays its last firing, so a refusal that came before this script is heard first.
	let asked = config.FootpathRequireConsent;
	mw.hook( 'footpath.consent' ).add( ( consent ) => {
		asked = true;
		setAllowed( consent );
	} );
	if ( !asked ) {
		setAllowed( true );
	}
	mw.hook( 'footpath.recorder' ).fire( () => allowed && load(), watchBox, save );
} else {
	setAllowed( false );
}
