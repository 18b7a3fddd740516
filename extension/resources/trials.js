/*!
 * Decides whether this reader takes part in the running trials, and when to ask for their lists.
 */

/* global $ */

const running = require( './running.json' );

// A member who has paused recording does not get the recording script.
const recorder = mw.loader.getState( 'ext.footpath.record' ) === 'registered' ? [] : 'ext.footpath.record';
let allowed = () => false;
let watchBox = () => {};
let saveState;

mw.hook( 'footpath.recorder' ).add( ( read, watch, save ) => {
	allowed = read;
	watchBox = watch;
	saveState = save;
} );

function takesPart( kind ) {
	return running.includes( kind ) ?
		mw.loader.using( recorder ).then( () => !!allowed(), () => false ) :
		$.Deferred().resolve( false );
}

function targets( element ) {
	return Array.from( element.querySelectorAll( '[data-footpath]' ), ( link ) => link.dataset.footpath );
}

// A click teaches only in a list that the box gives anyway, which tells without naming the arm.
// Otherwise the recording script is to keep this visit's views of the page to itself.
function setAsideUnlessOrdinary( element, ordinary ) {
	const onFollow = ( event ) => {
		const entry = event.target.closest( '.footpath-trial-entry' );
		const state = entry && allowed();
		if ( state ) {
			state.read = ( state.read || [] ).concat( { aside: +entry.dataset.footpath } );
			saveState( state );
		}
	};
	if ( element && targets( element ).some( ( id, index ) => id !== ordinary[ index ] ) ) {
		[ 'click', 'auxclick', 'contextmenu' ].forEach( ( type ) => element.addEventListener( type, onFollow ) );
	}
	return element;
}

// Resolves to the list's element, or to null if the reader is to get what is ordinary.
function list( kind, parameters, ordinary = [] ) {
	return takesPart( kind )
		.then( ( yes ) => yes ? mw.loader.using( 'ext.footpath.trials.list' ) : null )
		.then( ( load ) => load && load( 'ext.footpath.trials.list' )( kind, parameters, allowed ) )
		.then( ( element ) => setAsideUnlessOrdinary( element, ordinary ) )
		.catch( () => null );
}

// Asking is what counts as having been shown the list, so it waits until the place is on screen.
function replaceOnSight( kind, place ) {
	const pass = () => {
		place.classList.remove( 'footpath-trial-waiting' );
		place.classList.add( 'footpath-trial-passed' );
	};
	const replace = ( element ) => {
		if ( element ) {
			element.firstChild.append( ...place.querySelectorAll( '.footpath-box-topic' ) );
			place.replaceWith( element );
			watchBox();
		}
	};
	takesPart( kind ).then( ( yes ) => {
		if ( !yes || !window.IntersectionObserver ) {
			pass();
			return;
		}
		place.classList.add( 'footpath-trial-waiting' );
		mw.loader.load( 'ext.footpath.trials.list' );
		// eslint-disable-next-line compat/compat
		const observer = new IntersectionObserver( ( changes ) => {
			if ( changes.some( ( change ) => change.isIntersecting ) ) {
				observer.disconnect();
				list( kind, {}, targets( place ) ).then( replace ).always( pass );
			}
		} );
		observer.observe( place );
	} );
}

$( () => {
	const box = document.querySelector( '.footpath-box' );
	const kin = document.getElementById( 'footpath-kin' );
	if ( box ) {
		box.after( kin || '' );
		replaceOnSight( 'related', box );
	}
	if ( kin ) {
		replaceOnSight( 'topics', kin );
	}
} );

module.exports = list;
