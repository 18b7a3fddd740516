/*!
 * Fetches a trial's list, and reports what the reader does with it.
 */

// The reader is looking at an empty place meanwhile.
const TIMEOUT = 8e3;

function randomId() {
	return Array.from( crypto.getRandomValues( new Uint8Array( 16 ) ),
		( byte ) => ( byte % 16 ).toString( 16 ) ).join( '' );
}

function listen( element, fields, allowed ) {
	const onFollow = ( event ) => {
		if ( event.button < 2 && event.target.closest( '.footpath-trial-entry' ) && allowed() ) {
			navigator.sendBeacon( mw.config.get( 'wgScriptPath' ) + '/api.php',
				new URLSearchParams( Object.assign( { reaction: 'click' }, fields ) ) );
		}
	};
	element.addEventListener( 'click', onFollow );
	element.addEventListener( 'auxclick', onFollow );

	const buttons = element.querySelectorAll( 'button' );
	const status = element.querySelector( '[role=status]' );
	const press = ( chosen ) => {
		buttons.forEach( ( button ) => {
			button.setAttribute( 'aria-pressed', button === chosen );
			button.classList.toggle( 'cdx-button--action-progressive', button === chosen );
			button.classList.toggle( 'cdx-button--weight-primary', button === chosen );
		} );
		status.textContent = mw.msg( chosen ? 'footpath-trials-thanks' : 'footpath-trials-failed' );
	};
	buttons.forEach( ( button ) => button.addEventListener( 'click', () => {
		new mw.Api().post( Object.assign( { reaction: button.value }, fields ) ).then(
			( answer ) => press( answer.footpathtrialreaction.taken && button ),
			() => press( null )
		);
	} ) );
}

module.exports = function ( kind, parameters, allowed ) {
	const id = randomId();
	return new mw.Api().post( Object.assign( {}, parameters, {
		action: 'footpathtriallist',
		formatversion: 2,
		uselang: mw.config.get( 'wgUserLanguage' ),
		pageid: mw.config.get( 'wgArticleId' ),
		kind,
		id
	} ), { timeout: TIMEOUT } ).then( ( { footpathtriallist: { trial, html } } ) => {
		const template = document.createElement( 'template' );
		template.innerHTML = html;
		const element = template.content.firstChild;
		if ( element ) {
			const call = { action: 'footpathtrialreaction', format: 'json', formatversion: 2, trial, id };
			listen( element, call, allowed );
		}
		return element;
	} );
};
