/*!
 * Fills "For you". lazy.js loads this once the reader has scrolled that far.
 */

// The API takes a day's worth of seconds at most.
const MAX_SECONDS = 86400;

const place = document.getElementById( 'footpath-foryou' );
// Both come from record.js, which a reader who is not recorded may not get.
let storedVisit = () => false;
let watchBox = () => {};
let sentVisit, latest;

function element( tag, properties, ...children ) {
	const node = Object.assign( document.createElement( tag ), properties );
	node.append( ...children );
	return node;
}

// The earlier views of this visit, or null if the reader does not allow their use.
function visit() {
	const state = storedVisit();
	const now = Date.now();
	return state ? ( state.read || [] )
		.filter( ( view ) => view.visit === state.visit )
		.map( ( view ) => ( {
			page: view.page,
			seconds: Math.min( view.seconds, MAX_SECONDS ),
			age: Math.min( Math.max( 0, now - view.start ) / 1e3, MAX_SECONDS )
		} ) ) : null;
}

function reason( page ) {
	if ( !page.because ) {
		return [ mw.msg( page.reason === 'starter' ? 'footpath-foryou-starter' : 'footpath-foryou-reading' ) ];
	}
	const words = mw.msg( page.because.stated ? 'footpath-foryou-because-stated' : 'footpath-foryou-because', '\n' );
	const [ before, after = '' ] = words.split( '\n' );
	return [ before, element( 'bdi', {}, page.because.title ), after ];
}

function card( page ) {
	const link = element( 'a', { href: page.url, title: page.title }, element( 'bdi', {}, page.title ) );
	link.dataset.footpath = page.pageid;
	return element( 'li', {},
		link,
		page.description && element( 'bdi', { className: 'footpath-foryou-description' }, page.description ),
		element( 'span', { className: 'footpath-foryou-reason' }, ...reason( page ) )
	);
}

function note( pages ) {
	if ( pages.every( ( page ) => page.reason === 'starter' ) ) {
		return element( 'span', { className: 'footpath-foryou-note' }, mw.msg( 'footpath-box-automatic' ) );
	}
	return element( 'span', { className: 'footpath-foryou-note' }, mw.user.isNamed() ?
		element( 'a', { href: mw.util.getUrl( 'Special:MyInterests' ) }, mw.msg( 'footpath-foryou-member' ) ) :
		mw.msg( 'footpath-foryou-visit' )
	);
}

function show( { pages, preview } ) {
	place.textContent = '';
	if ( !pages.length ) {
		return;
	}
	const { lang, dir } = document.documentElement;
	const box = element( 'nav', { className: 'footpath-foryou noprint', lang, dir },
		element( 'div', { className: 'footpath-foryou-header' },
			element( 'h2', { id: 'footpath-foryou-heading' }, mw.msg( 'footpath-foryou-heading' ) ),
			note( pages ),
			preview ? element( 'span', { className: 'footpath-foryou-preview' }, mw.msg( 'footpath-box-preview' ) ) : ''
		),
		element( 'ul', {}, ...pages.map( card ) )
	);
	box.setAttribute( 'aria-labelledby', 'footpath-foryou-heading' );
	place.append( box );
	watchBox();
}

// The module is registered only where blind trials are on.
function trialList( parameters ) {
	const name = 'ext.footpath.trials';
	return mw.loader.getState( name ) ?
		mw.loader.using( name ).then( ( load ) => load( name )( 'personal', parameters ), () => null ) :
		Promise.resolve( null );
}

function refresh() {
	const views = visit();
	const shown = Array.from( document.querySelectorAll( '[data-footpath]' ) )
		.filter( ( link ) => !place.contains( link ) )
		.map( ( link ) => +link.dataset.footpath );
	sentVisit = !!views;
	const parameters = {
		pageid: mw.config.get( 'wgArticleId' ),
		visit: views ? JSON.stringify( views ) : undefined,
		exclude: shown.length ? Array.from( new Set( shown ) ).slice( 0, 50 ) : undefined
	};
	latest = parameters;
	trialList( parameters ).then( ( list ) => {
		if ( !list ) {
			new mw.Api().post( Object.assign( { action: 'footpathforyou', formatversion: 2 }, parameters ) )
				.then( ( answer ) => answer.footpathforyou, () => ( { pages: [] } ) )
				.then( ( answer ) => parameters === latest && show( answer ) );
		} else if ( parameters === latest ) {
			place.textContent = '';
			place.append( list );
			watchBox();
		}
	} );
}

mw.hook( 'footpath.recorder' ).add( ( read, watch ) => {
	storedVisit = read;
	watchBox = watch;
} );
refresh();
mw.hook( 'footpath.consent' ).add( () => !!visit() !== sentVisit && refresh() );
// The back button brings the page out of memory, with a list that may hold what was read since.
window.addEventListener( 'pageshow', ( event ) => event.persisted && refresh() );
