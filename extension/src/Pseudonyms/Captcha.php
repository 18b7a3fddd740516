<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Pseudonyms;

use MediaWiki\Extension\ConfirmEdit\Hooks as ConfirmEdit;
use MediaWiki\HTMLForm\HTMLForm;
use MediaWiki\Registration\ExtensionRegistry;
use MediaWiki\Request\WebRequest;
use MediaWiki\Status\Status;
use StatusValue;

/** Lets a form that saves through Poster pass ConfirmEdit's check. */
class Captcha {

	/** @return array The edit's parameters for whatever solution the form came with */
	public static function solutionIn( WebRequest $request ): array {
		$word = $request->getText( 'wpCaptchaWord' )
			. $request->getText( 'g-recaptcha-response' ) . $request->getText( 'h-captcha-response' );
		return $word === '' ? [] : [ 'captchaid' => $request->getText( 'wpCaptchaId' ), 'captchaword' => $word ];
	}

	/** @return Status What to tell the member. If the edit wanted a CAPTCHA, the form now has one. */
	public static function askIfWanted( HTMLForm $form, StatusValue $refusal ): Status {
		if ( !$refusal->hasMessage( 'footpath-post-captcha' )
			|| !ExtensionRegistry::getInstance()->isLoaded( 'ConfirmEdit' )
		) {
			return Status::wrap( $refusal );
		}
		$captcha = ConfirmEdit::getInstance()->getFormInformation( 0 );
		$out = $form->getOutput();
		$out->addModules( $captcha['modules'] ?? [] );
		$out->addModuleStyles( $captcha['modulestyles'] ?? [] );
		$out->addHeadItems( $captcha['headitems'] ?? [] );
		$form->addFooterHtml( "<div class=\"footpath-captcha\">{$captcha['html']}</div>" );
		return Status::newFatal( 'footpath-post-solve' );
	}
}
