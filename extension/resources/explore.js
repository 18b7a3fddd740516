/*!
 * Takes Explore's steps without leaving the page. The server renders every state.
 */

const form = document.getElementById( 'footpath-explore' );
const status = form.querySelector( '[role=status]' );
// Each step waits for the one before, since it builds on the fields that come back.
let steps = Promise.resolve();

function fields() {
	return new URLSearchParams( new FormData( form ) ).toString();
}

function say( text, failed ) {
	status.classList.toggle( 'footpath-explore-failed', failed );
	status.textContent = text;
}

function fetchForm( body ) {
	const request = new URLSearchParams( body );
	request.set( 'fragment', 1 );
	request.set( 'uselang', mw.config.get( 'wgUserLanguage' ) );
	return fetch( form.action, { method: 'POST', body: request } )
		.then( ( response ) => response.text() )
		.then( ( html ) => new DOMParser().parseFromString( html, 'text/html' ).getElementById( form.id ) );
}

function group( name ) {
	return Array.from( form.querySelectorAll( `[data-group=${ name }]` ) );
}

// Returns what gives the focus back: to the same button, or else to the one that took its place.
function holdFocus() {
	const button = document.activeElement;
	const name = button.dataset.group;
	const place = group( name ).indexOf( button );
	const preventScroll = name !== 'offset' && !button.matches( ':focus-visible' );
	return () => {
		if ( button.isConnected ) {
			return;
		}
		const peers = name === 'offset' ? [] : group( name );
		const heir = name === 'branch' || name === 'path' ?
			group( 'path' ).pop() :
			document.getElementById( button.id ) || peers[ Math.min( place, peers.length - 1 ) ];
		( heir || document.getElementById( 'footpath-explore-heading' ) || form.elements.q )
			.focus( { preventScroll } );
	};
}

function show( fresh ) {
	const giveFocusBack = holdFocus();
	Array.from( fresh.querySelectorAll( '.footpath-explore-region' ) ).forEach(
		( region ) => document.getElementById( region.id ).replaceWith( region )
	);
	giveFocusBack();
	const notice = form.querySelector( '.cdx-message' );
	say( notice ? notice.textContent : form.querySelector( '[data-status]' ).dataset.status, false );
}

function enqueue( body, done ) {
	steps = steps.then( () => {
		form.setAttribute( 'aria-busy', 'true' );
		say( '', false );
		return fetchForm( body() );
	} ).then( ( fresh ) => {
		show( fresh );
		done( fresh );
	} ).catch( () => say( mw.msg( 'footpath-explore-offline' ), true ) )
		.then( () => form.removeAttribute( 'aria-busy' ) );
}

// A search that is too long for a URL lives in the history's state alone.
function take( step ) {
	enqueue( () => `${ fields() }&step=${ encodeURIComponent( step ) }`, ( fresh ) => {
		const state = { explore: fields(), long: !fresh.dataset.url };
		if ( !history.state || state.explore !== history.state.explore ) {
			history.pushState( state, '', fresh.dataset.url || form.action );
		}
	} );
}

function showWeight( slider ) {
	slider.previousElementSibling.textContent = mw.msg( 'percent', mw.language.convertNumber( slider.value ) );
}

function restore( state ) {
	const values = new URLSearchParams( state.explore );
	form.elements.q.value = values.get( 'q' );
	Array.from( form.querySelectorAll( '[type=range]' ) ).forEach( ( slider ) => {
		slider.value = values.get( slider.name );
		showWeight( slider );
	} );
	enqueue( () => state.explore, () => {} );
}

form.addEventListener( 'click', ( event ) => {
	const button = event.target.closest( 'button[name=step]' );
	if ( button ) {
		event.preventDefault();
		take( button.value );
	}
} );
form.elements.q.addEventListener( 'keydown', ( event ) => {
	if ( event.key === 'Enter' && !event.shiftKey && !event.isComposing ) {
		event.preventDefault();
		take( 'search' );
	}
} );
Array.from( form.querySelectorAll( '[type=range]' ) ).forEach( ( slider ) => {
	slider.addEventListener( 'input', () => showWeight( slider ) );
	slider.addEventListener( 'change', mw.util.debounce( () => take( 'search' ), 200 ) );
} );
window.addEventListener( 'popstate', ( event ) => {
	if ( event.state && event.state.explore ) {
		restore( event.state );
	}
} );

if ( history.state && history.state.long ) {
	restore( history.state );
} else {
	history.replaceState( { explore: fields(), long: false }, '' );
}
